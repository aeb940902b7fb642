"""Runs every check of a set-up, beside a running server or before one starts."""

from ..app import make_store
from ..checks import check_settings, check_store
from ..flags import ignored_variables
from ..settings import Finding, Settings, SetupError
from ..stores.redis.checkup import Unreachable, check_usable, examine
from .file_limit import raise_file_limit


def check_workers(settings: Settings) -> None:
    if settings.workers > 1 and not settings.redis:
        raise SetupError("Several workers need Redis to share rooms. Add --redis URL, or use one.")


async def diagnose(settings: Settings) -> list[Finding]:
    try:
        findings = await examine(settings) if settings.redis else []
        if not any(finding.is_unsafe for finding in findings):
            findings += await _try_store(settings)
    except SetupError as error:
        findings = [Finding(str(error), is_unsafe=True)]
    return findings + _check_process(settings)


async def check_at_start(settings: Settings) -> list[Finding]:
    """Raises SetupError for a store that can't be used. Each worker warns of Redis for itself."""
    await make_store(settings).close()
    try:
        if settings.redis:
            await check_usable(settings, for_moves=True)
    except Unreachable:
        return _check_process(settings)
    return await _try_store(settings) + _check_process(settings)


async def _try_store(settings: Settings) -> list[Finding]:
    await (store := make_store(settings, is_server=False)).open()
    try:
        return await check_store(settings, store)
    finally:
        await store.close()


def _check_process(settings: Settings) -> list[Finding]:
    file_limit = raise_file_limit(settings.workers)
    return [*map(Finding, ignored_variables(settings)), *check_settings(settings, file_limit)]
