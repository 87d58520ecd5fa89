"""One bot process."""

import asyncio
import json
import os
import sys
from collections.abc import Mapping
from pathlib import Path

ROOT = Path(__file__).parents[2]
START_SECONDS = 90


class Bot:
    process: asyncio.subprocess.Process

    def __init__(self, host: str, config: Path, module: str, environment: Mapping[str, str]) -> None:
        self.config = config
        self._arguments = (host, module, str(config))
        self._environment = {k: v for k, v in os.environ.items() if not k.startswith("ROUNDKEEPER_")} | {**environment}
        self._log, self._ready = config.with_suffix(".log"), config.with_suffix(".ready")

    @property
    def log(self) -> str:
        """All that it has printed, over all its runs."""
        return self._log.read_text()

    def dice(self, **faces: list[int]) -> None:
        """The next faces of each die, as in `d20=[15, 3]`. Only for a bot started with `scripted=True`."""
        self.config.with_suffix(".dice").write_text(json.dumps(faces))

    async def spawn(self) -> None:
        """Start it, without waiting until it is ready."""
        self._ready.unlink(missing_ok=True)
        with self._log.open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "tests.loopback.launch", *self._arguments),
                cwd=ROOT,
                env=self._environment,
                stdout=log,
                stderr=log,
            )

    async def start(self) -> None:
        await self.spawn()
        async with asyncio.timeout(START_SECONDS):
            while not self._ready.exists():
                if self.process.returncode is not None:
                    raise RuntimeError(f"the bot exited with {self.process.returncode}:\n{self.log[-3000:]}")
                await asyncio.sleep(0.01)

    async def kill(self) -> None:
        if self.process.returncode is None:
            self.process.kill()
        await self.process.wait()

    async def terminate(self) -> int:
        """SIGTERM. Returns the exit code."""
        self.process.terminate()
        return await asyncio.wait_for(self.process.wait(), 30)
