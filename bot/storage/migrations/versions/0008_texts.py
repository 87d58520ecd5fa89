"""Ids, names and prose leave the steps for rows of their own, each with its author."""

import zlib
from collections.abc import Callable

import sqlalchemy as sa
from alembic import op

from bot.storage.extraction import Replay
from bot.storage.migrations import progress
from bot.storage.texts import decompress, to_rows

revision = "0008"
down_revision = "0007"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
BATCH = 50  # steps in memory at once


def upgrade() -> None:
    if op.get_bind().dialect.name == "sqlite":
        op.execute("pragma secure_delete = on")  # or the steps' old pages would outlive any later erasure
    texts = op.create_table(
        "texts",
        sa.Column("encounter_id", SERIAL, sa.ForeignKey("encounters.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("number", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.Column("residue", sa.Text(), nullable=False),
        sa.Column("author_id", sa.BigInteger()),
        sa.Column("sheet", sa.BigInteger()),
        sa.Column("editor_id", sa.BigInteger()),
    )
    for name, column in (("author", "author_id"), ("sheet", "sheet"), ("editor", "editor_id")):
        filled = sa.text(f"{column} is not null")
        op.create_index(
            f"ix_texts_{name}", "texts", ["encounter_id", column], sqlite_where=filled, postgresql_where=filled
        )
    op.add_column("encounters", sa.Column("texts_version", sa.BigInteger(), nullable=False, server_default="0"))
    _finish_rewrites()
    with progress(op.get_bind().scalar(sa.text("select count(*) from steps"))) as advance:
        for fight in op.get_bind().scalars(sa.text("select id from encounters")).all():
            _extract(fight, texts, advance)


def _finish_rewrites() -> None:
    """Give its rewritten steps to each erasure that had changed what is in play. Any other starts again."""
    op.execute(
        "update steps set (state, record) = (select state, record from rewrites where step_id = steps.id)"
        " where id in (select step_id from rewrites where campaign_id in (select campaign_id from forgettings))"
    )
    op.drop_table("rewrites")
    op.execute("alter table forgettings drop column campaign_id")


def _extract(fight: int, texts: sa.Table, advance: Callable[[int], None]) -> None:
    db, replay, last = op.get_bind(), Replay(), 0
    page = sa.text(
        "select id, revision, shows, actor_id, state, record from steps"
        f" where encounter_id = :fight and revision > :last order by revision limit {BATCH}"
    )
    while rows := db.execute(page, {"fight": fight, "last": last}).all():
        last, changed, new = rows[-1].revision, [], []
        for row in rows:
            try:
                plain = decompress(row.state), decompress(row.record)
                packed = replay.extract(fight, row.revision, row.shows, row.actor_id, plain)
            except (zlib.error, ValueError):  # one damaged step must not keep every other table from playing
                continue
            changed.append({"id": row.id, "state": packed.state, "record": packed.record})
            new += to_rows(fight, packed.new)
        if changed:
            db.execute(sa.text("update steps set state = :state, record = :record where id = :id"), changed)
        if new:
            db.execute(sa.insert(texts), new)
        advance(len(rows))
