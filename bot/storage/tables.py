"""The database's tables, as of the latest migration."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    text,
)

metadata = MetaData()
Serial = BigInteger().with_variant(Integer, "sqlite")


def _index_of_filled(name: str, column: str) -> Index:
    """Return an index, by fight, of the rows that have a value in that column."""
    filled = text(f"{column} is not null")
    return Index(name, "encounter_id", column, sqlite_where=filled, postgresql_where=filled)


# Buttons carry the ids of campaigns, encounters and steps, so an id is never used twice.
campaigns = Table(
    "campaigns",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("name", Text, nullable=False),
    Column("charter", Text, nullable=False),
    Column("status", Text, nullable=False, server_default="active"),  # or "importing", or "deleting"
    Column("guild_id", BigInteger, index=True),  # only while it is active, so no query by server finds another
    Column("inactive_guild_id", BigInteger),
    sqlite_autoincrement=True,
)

links = Table(
    "links",
    metadata,
    Column("channel_id", BigInteger, primary_key=True, autoincrement=False),
    Column("campaign_id", ForeignKey("campaigns.id", ondelete="CASCADE"), nullable=False, index=True),
)

# A fight's `status` says where it is played:
# - "public": in `channel_id`. No other has one, so no query by channel finds it, and nothing can be sent to it.
# - "private": it is a lobby that only GMs know of, in `private_channel_id`.
# - "parked": nowhere yet, since it came from an archive.
# - "camp": anywhere. It is the log of what happens between a campaign's fights of one game.
encounters = Table(
    "encounters",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("campaign_id", ForeignKey("campaigns.id", ondelete="CASCADE"), nullable=False),
    Column("guild_id", BigInteger),  # its campaign's
    Column("status", Text, nullable=False, server_default="public"),
    Column("channel_id", BigInteger, index=True),
    Column("private_channel_id", BigInteger),
    Column("system", Text, nullable=False),
    Column("open", Boolean, nullable=False),
    Column("gm_id", BigInteger),
    Column("started_at", BigInteger, nullable=False),
    Column("tracker_id", BigInteger),
    Column("pinned", Boolean, nullable=False),
    Column("trouble", Text, nullable=False),
    Column("awaited", Text, nullable=False),
    Column("waits", Text, nullable=False),
    Column("due_at", BigInteger, index=True),
    Column("tracker_picture", Text),  # names what its picture shows
    Column("texts_version", BigInteger, nullable=False, server_default="0"),  # changes when one of its texts does
    Index("ix_encounters_campaign", "campaign_id", "channel_id"),
    Index("ix_encounters_guild", "guild_id", "open"),
    Index("one_open_per_channel", "channel_id", unique=True, sqlite_where=text("open"), postgresql_where=text("open")),
    Index(
        "one_private_per_channel",
        "private_channel_id",
        unique=True,
        sqlite_where=text("open"),
        postgresql_where=text("open"),
    ),
    sqlite_autoincrement=True,
)

steps = Table(
    "steps",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("encounter_id", ForeignKey("encounters.id", ondelete="CASCADE"), nullable=False),
    Column("revision", Integer, nullable=False),
    Column("parent", Integer, nullable=False),
    Column("shows", Integer, nullable=False),
    Column("voided", Boolean, nullable=False),
    Column("interaction_id", BigInteger),
    Column("actor_id", BigInteger),
    Column("actor_name", Text, nullable=False),
    Column("channel_id", BigInteger),
    Column("at", BigInteger, nullable=False),
    Column("state", LargeBinary, nullable=False),
    Column("record", LargeBinary, nullable=False),
    Index("one_writer", "encounter_id", "revision", unique=True),
    Index("once_per_interaction", "interaction_id", unique=True),
    Index("ix_steps_channel", "channel_id", "id"),
    sqlite_autoincrement=True,
)

# The ids, names and prose that a fight's steps refer to. `records.Text` explains the columns.
texts = Table(
    "texts",
    metadata,
    Column("encounter_id", ForeignKey("encounters.id", ondelete="CASCADE"), primary_key=True),
    Column("number", BigInteger, primary_key=True, autoincrement=False),
    Column("kind", Text, nullable=False),
    Column("value", Text, nullable=False),  # JSON, like the residue
    Column("residue", Text, nullable=False),
    Column("author_id", BigInteger),
    Column("sheet", BigInteger),
    Column("editor_id", BigInteger),
    _index_of_filled("ix_texts_author", "author_id"),
    _index_of_filled("ix_texts_sheet", "sheet"),
    _index_of_filled("ix_texts_editor", "editor_id"),
)

sheets = Table(
    "sheets",
    metadata,
    Column("campaign_id", ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Serial, primary_key=True, autoincrement=False),
    Column("kind", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("owner_id", BigInteger),
    Column("lasting", Boolean, nullable=False),
    Column("dead", Boolean, nullable=False),
    Column("wounded", Boolean, nullable=False),
    Column("encounter_id", ForeignKey("encounters.id", ondelete="SET NULL"), index=True),
    Column("data", Text, nullable=False),
    Column("system", Text, nullable=False, server_default=""),  # where its kind does not say which game it is of
)

# Not in `sheets.data`, which every step of a fight copies. They are still there when a deletion is undone.
sheet_notes = Table(
    "sheet_notes",
    metadata,
    Column("campaign_id", ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Serial, primary_key=True, autoincrement=False),
    Column("place", Integer, primary_key=True, autoincrement=False),
    Column("name", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("secret", Boolean, nullable=False),
    Column("author_id", BigInteger),
)

# Every text that one of a campaign's games has had.
game_files = Table(
    "game_files",
    metadata,
    Column("campaign_id", ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("text", Text, nullable=False),
)

# A row with no post says that the encounter's tracker is behind.
outbox = Table(
    "outbox",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger, nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("encounter_id", ForeignKey("encounters.id", ondelete="CASCADE")),
    Column("post", Text),
)


# The last revision of a fight or camp that a user's catch-up has covered.
read_marks = Table(
    "read_marks",
    metadata,
    Column("encounter_id", ForeignKey("encounters.id", ondelete="CASCADE"), primary_key=True),
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("revision", Integer, nullable=False),
)

# What a person typed and the bot did not take, for the button that offers it again. Its id is the interaction's.
drafts = Table(
    "drafts",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger, nullable=False),
    Column("user_id", BigInteger, nullable=False),
    Column("expires_at", BigInteger, nullable=False, index=True),
    Column("data", Text, nullable=False),
    Index("ix_drafts_author", "guild_id", "user_id"),
)

# The message that shows an open request, so that it can be kept true.
notices = Table(
    "notices",
    metadata,
    Column("encounter_id", ForeignKey("encounters.id", ondelete="CASCADE"), primary_key=True),
    Column("request", Serial, primary_key=True, autoincrement=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("message_id", BigInteger, nullable=False),
)

# The messages of a fight that carry its turn buttons, or lines that hold for one wait only.
turn_notices = Table(
    "turn_notices",
    metadata,
    Column("encounter_id", ForeignKey("encounters.id", ondelete="CASCADE"), primary_key=True),
    Column("message_id", BigInteger, primary_key=True, autoincrement=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("buttons", BigInteger, nullable=False),
    Column("spent", Text, nullable=False),
)

# The messages that show each post, which is an event of a step.
post_messages = Table(
    "post_messages",
    metadata,
    Column("message_id", BigInteger, primary_key=True, autoincrement=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("webhook_id", BigInteger),
    Column("encounter_id", ForeignKey("encounters.id", ondelete="CASCADE"), nullable=False),
    Column("revision", Integer, nullable=False),
    Column("event", Integer, nullable=False),
    Column("card", Boolean, nullable=False),
    Index("ix_post_messages_step", "encounter_id", "revision"),
)

# Why a channel's posts went out as the bot's own, and whether a GM has heard.
voice_troubles = Table(
    "voice_troubles",
    metadata,
    Column("channel_id", BigInteger, primary_key=True, autoincrement=False),
    Column("reason", Text, primary_key=True),
    Column("told", Boolean, nullable=False),
)

# Portraits and narrations' images. One that a post has shown outlives its use on a sheet, for the book.
pictures = Table(
    "pictures",
    metadata,
    Column("campaign_id", ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("uploader_id", BigInteger, nullable=False),
    Column("shown", Integer, nullable=False),
    Column("data", LargeBinary, nullable=False),
)

# Not a column of `sheets`, so that a portrait is still there when a deletion is undone.
portraits = Table(
    "portraits",
    metadata,
    Column("campaign_id", ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Serial, primary_key=True, autoincrement=False),
    Column("digest", Text, nullable=False),
)

scenes = Table(
    "scenes",
    metadata,
    Column("campaign_id", ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True),
    Column("key", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("data", Text, nullable=False),
)

# Someone who has asked to be forgotten, until it is done.
forgettings = Table(
    "forgettings",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("names", Text, nullable=False),
)

unreminded = Table(
    "unreminded",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
)

notes = Table(
    "notes",
    metadata,
    Column("key", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
