import subprocess
import sys

import pytest

from tests.loopback.process import ROOT

PRELUDE = """
import asyncio, logging, pydantic, sys
from bot.hosting import logs
secret, token = sys.argv[1:]
logs.configure(token)
log = logging.getLogger("bot.test")
"""


@pytest.mark.parametrize(
    ("script", "kept"),
    [
        ("log.error('sent %s', 'Bot ' + token)", "sent Bot [hidden]"),
        ("log.error('POST /api/v10/webhooks/12/%s/messages', secret)", "/webhooks/12/[hidden]/messages"),
        ("log.error('refused %s: %s', 7, KeyError(secret))", "refused 7: KeyError"),
        ("log.error('in view %r', [secret])", "<list>"),
        ("log.error('payload %s', {'name': secret})", "payload <dict>"),
        ("log.error(ValueError(secret))", "ValueError"),
        ("open(secret)", "FileNotFoundError (No such file or directory)"),
        ("pydantic.TypeAdapter(int).validate_python(secret)", "ValidationError"),
        ("pydantic.TypeAdapter(int).dump_json(secret)", "UserWarning at"),
        ("try: int(secret)\nexcept ValueError: log.exception('reference 1f')", "reference 1f\nTraceback"),
        ("try: int(secret)\nexcept ValueError: {}[secret]", "ValueError\nwhich led to:"),
        ("raise ExceptionGroup(secret, [KeyError(secret)])", "KeyError\nwhich led to:"),
        (
            "async def fail(): int(secret)\n"
            "async def main(): asyncio.create_task(fail()); await asyncio.sleep(0)\n"
            "asyncio.run(main())",
            "Task exception was never retrieved",
        ),
        (
            "async def main(): asyncio.get_running_loop().call_soon(int, secret); await asyncio.sleep(0)\n"
            "asyncio.run(main())",
            "Exception in callback",
        ),
    ],
)
def test_the_log_says_what_happened_without_the_secret(script, kept):
    command = [sys.executable, "-c", PRELUDE + script, "Assassin", "the.bot.token"]
    log = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stderr
    assert kept in log
    assert "Assassin" not in log
    assert "the.bot.token" not in log
