"""Ids that are never given out twice: SQLite remembers deleted steps, and PostgreSQL has room to skip ahead."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    if op.get_bind().dialect.name == "sqlite":
        op.execute("pragma secure_delete = on")  # or the old table's pages would outlive any later erasure
        with op.batch_alter_table("steps", recreate="always", table_kwargs={"sqlite_autoincrement": True}):
            pass
    else:
        for table, column in (("sheets", "number"), ("portraits", "number"), ("notices", "request")):
            op.alter_column(table, column, type_=sa.BigInteger())
