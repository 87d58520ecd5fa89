"""One cache of compiled SQL for all the bots of a test run, or each new engine would compile every statement."""

from sqlalchemy import Engine, event


class StatementCache(dict):
    """SQLAlchemy's keys begin with the engine's own dialect object. Its class serves as well."""

    def get(self, key):
        return super().get((type(key[0]), *key[1:]))

    def __setitem__(self, key, compiled):
        super().__setitem__((type(key[0]), *key[1:]), compiled)


def share_between_engines():
    cache = StatementCache()
    event.listen(Engine, "engine_connect", lambda connection: connection.execution_options(compiled_cache=cache))
