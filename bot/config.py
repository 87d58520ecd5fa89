"""The configuration: its sections, and loading it from a file and the environment."""

import os
import re
import tomllib
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict, SettingsError
from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

DRIVERS = ("sqlite+aiosqlite", "postgresql+asyncpg")
_PROBLEMS = {
    "extra_forbidden": "unknown key",
    "model_type": "must be a [section]",
    "string_pattern_mismatch": "must be an address that begins with https://",
}


class ConfigError(Exception):
    """An error whose one line names the key at fault."""


def checked_url(url: str) -> str:
    """Return the database URL, or raise ValueError. The error never quotes the URL, which may hold a password."""
    try:
        parsed = make_url(url)
    except (ArgumentError, ValueError):
        raise ValueError("not a database URL") from None
    if parsed.drivername not in DRIVERS or parsed.database in (None, "", ":memory:"):
        raise ValueError(f"must start with {' or '.join(DRIVERS)} and name a database")
    if parsed.get_driver_name() == "asyncpg" and not find_spec("asyncpg"):
        raise ValueError("PostgreSQL needs the postgres extra: install Roundkeeper again with [postgres]")
    if "sslmode" in parsed.query:
        raise ValueError("write ssl= in place of sslmode=")
    return url


def absolute_url(url: str, folder: Path) -> str:
    """Return the database URL, with a relative SQLite path resolved from the folder."""
    parsed = make_url(url)
    if parsed.get_backend_name() != "sqlite":
        return url
    return parsed.set(database=str(folder / Path(str(parsed.database)).expanduser())).render_as_string()


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid")


class DiscordSection(Section):
    token: SecretStr = SecretStr("")
    read_messages: bool = False

    @field_validator("token")
    @classmethod
    def _plausible(cls, token: SecretStr) -> SecretStr:
        text = token.get_secret_value().strip()
        if not re.fullmatch(r"[!-~]*", text):
            raise ValueError("a token has no spaces or accents; copy it again from Discord's developer portal")
        return SecretStr(text)


class DatabaseSection(Section):
    url: Annotated[str, AfterValidator(checked_url)] = "sqlite+aiosqlite:///roundkeeper.db"


class LimitsSection(Section):
    commands_per_10s: int = Field(30, ge=0)


class DeliverySection(Section):
    merge_seconds: float = Field(1.0, ge=0, le=60)


class BackupsSection(Section):
    folder: Path = Path("backups")
    daily: bool = True
    keep: int = Field(7, ge=1)


class ShardingSection(Section):
    count: int = Field(1, ge=1, le=65535)
    shard: int = Field(0, ge=0)


class PrivacySection(Section):
    policy: str = Field("", pattern=r"^(https://[^\s<>]+)?$", max_length=500)
    erase_removed_after_days: int = Field(0, ge=0, le=3650)


class HealthSection(Section):
    port: int = Field(0, ge=0, le=65535)


class Config(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="ROUNDKEEPER_", env_nested_delimiter="__", extra="forbid")

    discord: DiscordSection = DiscordSection()
    database: DatabaseSection = DatabaseSection()
    limits: LimitsSection = LimitsSection()
    delivery: DeliverySection = DeliverySection()
    backups: BackupsSection = BackupsSection()
    sharding: ShardingSection = ShardingSection()
    privacy: PrivacySection = PrivacySection()
    health: HealthSection = HealthSection()

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings


def load_config(path: Path) -> Config:
    """Read the file, if there is one, and apply the environment's overrides. Relative paths start beside the file."""
    try:
        written = tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.exists() else {}
        # Checked here, because BaseSettings would take some names for options of its own.
        if unknown := sorted(written.keys() - Config.model_fields.keys()):
            raise ConfigError(f"{path}: {unknown[0]}: unknown key")
        config = Config(**written)
    except ValidationError as error:
        first = error.errors()[0]
        problem = _PROBLEMS.get(first["type"], first["msg"].removeprefix("Value error, "))
        key = [str(part) for part in first["loc"]]
        variable = "ROUNDKEEPER_" + "__".join(key).upper()
        raise ConfigError(f"{variable if variable in os.environ else path}: {'.'.join(key)}: {problem}") from None
    except OSError as error:
        raise ConfigError(f"{path}: {error.strerror}") from None
    except (ValueError, SettingsError) as error:
        raise ConfigError(f"{path}: {error}") from None
    if config.sharding.shard >= config.sharding.count:
        raise ConfigError(f"{path}: sharding.shard: must be less than sharding.count")
    if config.sharding.count > 1 and config.database.url.startswith("sqlite"):
        raise ConfigError(f"{path}: sharding.count: several processes need PostgreSQL; see roundkeeper copy-db")
    folder = path.resolve().parent
    config.database.url = absolute_url(config.database.url, folder)
    config.backups.folder = folder / config.backups.folder.expanduser()
    return config
