"""A campaign's saved scenes, each under its folded name."""

from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.codec import Connection
from bot.storage.tables import scenes
from rules.names import fold
from rules.roster.scenes import Scene


async def names(db: AsyncConnection, campaign: int) -> list[str]:
    return list(await db.scalars(select(scenes.c.name).filter_by(campaign_id=campaign).order_by(scenes.c.key)))


async def load(db: Connection, campaign: int, name: str | None = None) -> list[Scene]:
    """Return the scene of that name, or all the campaign's scenes."""
    query = select(scenes.c.data).filter_by(campaign_id=campaign).order_by(scenes.c.key)
    return [db.codecs.load_scene(data) for data in await db.scalars(query.filter_by(key=fold(name)) if name else query)]


async def remove(db: AsyncConnection, campaign: int, name: str) -> None:
    await db.execute(delete(scenes).filter_by(campaign_id=campaign, key=fold(name)))


async def save(db: Connection, campaign: int, scene: Scene) -> None:
    await remove(db, campaign, scene.name)
    data = db.codecs.scene(scene.system).dumps(scene)
    row = {"campaign_id": campaign, "key": fold(scene.name), "name": scene.name, "data": data}
    await db.execute(insert(scenes), row)
