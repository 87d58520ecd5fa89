import tomllib
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict, SettingsError
from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

DRIVERS = ("sqlite+aiosqlite", "postgresql+asyncpg")


class ConfigError(Exception):
    """One line that names the key at fault."""


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid")


class DiscordSection(Section):
    token: SecretStr = SecretStr("")


class DatabaseSection(Section):
    url: str = "sqlite+aiosqlite:///roundkeeper.db"

    @field_validator("url")
    @classmethod
    def _supported(cls, url: str) -> str:
        try:
            parsed = make_url(url)
        except ArgumentError:
            raise ValueError("not a database URL") from None
        if parsed.drivername not in DRIVERS or not parsed.database:
            raise ValueError(f"must start with {' or '.join(DRIVERS)} and name a database")
        return url


class LimitsSection(Section):
    commands_per_10s: int = Field(30, ge=0)


class DeliverySection(Section):
    merge_seconds: float = Field(1.0, ge=0, le=60)


class Config(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="ROUNDKEEPER_", env_nested_delimiter="__", extra="forbid")

    discord: DiscordSection = DiscordSection()
    database: DatabaseSection = DatabaseSection()
    limits: LimitsSection = LimitsSection()
    delivery: DeliverySection = DeliverySection()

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
    """The file, if there is one, under the environment's overrides. A relative SQLite path is beside the file."""
    try:
        config = Config(**(tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.exists() else {}))
    except ValidationError as error:
        first = error.errors()[0]
        problem = "unknown key" if first["type"] == "extra_forbidden" else first["msg"].removeprefix("Value error, ")
        raise ConfigError(f"{path}: {'.'.join(map(str, first['loc']))}: {problem}") from None
    except (OSError, ValueError, SettingsError) as error:
        raise ConfigError(f"{path}: {error}") from None
    url = make_url(config.database.url)
    if url.get_backend_name() == "sqlite":
        config.database.url = f"{url.drivername}:///{path.resolve().parent / str(url.database)}"
    return config
