"""Runs every check of a set-up, beside a running server or before one starts."""

from ..app import make_store
from ..checks import check_settings, check_store
from ..flags import ignored_variables
from ..settings import Finding, Settings, SetupError
from ..stores.redis.checkup import examine
from .file_limit import raise_file_limit


def check_workers(settings: Settings) -> None:
    if settings.workers > 1 and not settings.redis:
        raise SetupError("Several workers need Redis to share rooms. Add --redis URL, or use one.")


async def diagnose(settings: Settings) -> list[Finding]:
    try:
        findings = await examine(settings.redis, settings.redis_replicas) if settings.redis else []
        store = make_store(settings, is_server=False)
    except SetupError as error:
        findings = [Finding(str(error), is_unsafe=True)]
    else:
        await store.open()
        try:
            findings += await check_store(settings, store)
        finally:
            await store.close()
    return [
        *findings,
        *map(Finding, ignored_variables(settings)),
        *check_settings(settings, raise_file_limit(settings.workers)),
    ]
