"""Where each reader's catch-up stands, the messages of open requests, and steps by channel."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"
SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "read_marks",
        sa.Column("encounter_id", SERIAL, sa.ForeignKey("encounters.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("user_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("revision", sa.Integer(), nullable=False),
    )
    op.create_table(
        "notices",
        sa.Column("encounter_id", SERIAL, sa.ForeignKey("encounters.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("request", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("message_id", sa.BigInteger(), nullable=False),
    )
    op.create_index("ix_steps_channel", "steps", ["channel_id", "id"])
    # The desk now lists disabled suits too. It reads each marked sheet, so marking every damaged one is enough.
    sheets = sa.table(
        "sheets",
        *(sa.column(name, sa.Boolean()) for name in ("wounded", "lasting", "dead")),
        sa.column("data", sa.Text()),
    )
    damaged = sheets.c.lasting & ~sheets.c.dead & ~sheets.c.data.contains('"hp_lost":0,')
    op.execute(sa.update(sheets).where(damaged).values(wounded=True))
