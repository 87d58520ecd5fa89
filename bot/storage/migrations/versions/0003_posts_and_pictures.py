"""The messages of posts and turn notices, webhook troubles, and pictures."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "turn_notices",
        sa.Column("encounter_id", SERIAL, sa.ForeignKey("encounters.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("message_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("buttons", sa.BigInteger(), nullable=False),
        sa.Column("spent", sa.Text(), nullable=False),
    )
    op.create_table(
        "post_messages",
        sa.Column("message_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("webhook_id", sa.BigInteger()),
        sa.Column("encounter_id", SERIAL, sa.ForeignKey("encounters.id", ondelete="CASCADE"), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("event", sa.Integer(), nullable=False),
        sa.Column("card", sa.Boolean(), nullable=False),
    )
    op.create_index("ix_post_messages_step", "post_messages", ["encounter_id", "revision"])
    op.create_table(
        "voice_troubles",
        sa.Column("channel_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("reason", sa.Text(), primary_key=True),
        sa.Column("told", sa.Boolean(), nullable=False),
    )
    op.create_table(
        "pictures",
        sa.Column("campaign_id", SERIAL, sa.ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("digest", sa.Text(), primary_key=True),
        sa.Column("uploader_id", sa.BigInteger(), nullable=False),
        sa.Column("shown", sa.Integer(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
    )
    op.create_table(
        "portraits",
        sa.Column("campaign_id", SERIAL, sa.ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("number", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("digest", sa.Text(), nullable=False),
    )
