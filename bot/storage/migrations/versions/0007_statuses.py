"""Statuses for campaigns and fights, in place of negative ids of servers and channels."""

import re

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    _allow_no_server("campaigns", "ix_campaigns_guild_id", ["guild_id"])
    _allow_no_server("encounters", "ix_encounters_guild", ["guild_id", "open"])
    op.add_column("campaigns", sa.Column("status", sa.Text(), nullable=False, server_default="active"))
    op.add_column("campaigns", sa.Column("inactive_guild_id", sa.BigInteger()))
    op.add_column("encounters", sa.Column("status", sa.Text(), nullable=False, server_default="public"))
    op.add_column("encounters", sa.Column("private_channel_id", sa.BigInteger()))
    for change in (
        # No import outlives the process that began it.
        "campaigns set status = 'deleting', inactive_guild_id = -guild_id, guild_id = null where guild_id < 0",
        "encounters set guild_id = null where guild_id < 0",
        "encounters set status = 'camp' where channel_id is null",
        "encounters set status = 'parked', channel_id = null where channel_id = -id",
        "encounters set status = 'private', private_channel_id = -channel_id, channel_id = null where channel_id < 0",
        "steps set channel_id = null where channel_id < 0",
    ):
        op.execute(f"update {change}")
    is_open = sa.text("open")
    op.create_index(
        "one_private_per_channel",
        "encounters",
        ["private_channel_id"],
        unique=True,
        sqlite_where=is_open,
        postgresql_where=is_open,
    )
    _clear_negative_waits()


def _allow_no_server(table: str, index: str, indexed: list[str]) -> None:
    """Swap the column for a nullable one. Altering it would rebuild a SQLite table, and reset its id counter."""
    op.drop_index(index, table)
    op.execute(f"alter table {table} rename column guild_id to old_guild_id")
    op.add_column(table, sa.Column("guild_id", sa.BigInteger()))
    op.execute(f"update {table} set guild_id = old_guild_id")
    op.execute(f"alter table {table} drop column old_guild_id")
    op.create_index(index, table, indexed)


def _clear_negative_waits() -> None:
    db, encounters = op.get_bind(), sa.table("encounters", sa.column("id", sa.BigInteger), sa.column("waits", sa.Text))
    for fight, waits in db.execute(sa.select(encounters).where(encounters.c.waits.contains('"channel":-'))).all():
        cleared = re.sub(r'"channel":-\d+', '"channel":0', waits)
        db.execute(sa.update(encounters).filter_by(id=fight).values(waits=cleared))
