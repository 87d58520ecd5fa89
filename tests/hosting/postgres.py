"""Throwaway databases on the server that TEST_POSTGRES names, as `postgresql+asyncpg://user@host:port/postgres`."""

import asyncio
import os
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from sqlalchemy import NullPool, make_url
from sqlalchemy.ext.asyncio import create_async_engine

SERVER = os.environ.get("TEST_POSTGRES")
needed = pytest.mark.skipif(not SERVER, reason="needs a PostgreSQL server: see .ci/run")


def _administer(statement):
    async def execute():
        async with create_async_engine(SERVER, poolclass=NullPool, isolation_level="AUTOCOMMIT").connect() as db:
            await db.exec_driver_sql(statement)

    with ThreadPoolExecutor(1) as thread:  # so as not to disturb the test's own event loop
        thread.submit(asyncio.run, execute()).result()


@contextmanager
def new_database():
    name = f"test_{secrets.token_hex(6)}"
    _administer(f"create database {name}")
    try:
        yield make_url(SERVER).set(database=name).render_as_string(hide_password=False)
    finally:
        _administer(f"drop database {name} with (force)")
