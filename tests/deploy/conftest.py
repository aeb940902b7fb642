import contextlib

import pytest

from tests.browser.conftest import browser, phone
from tests.deploy.certificates import make_certificate
from tests.deploy.proxies import Caddy, NginxRoot, NginxSubPath
from tests.support.processes import Redis, Server

__all__ = ["browser", "phone"]


@pytest.fixture(scope="package")
def certificate(tmp_path_factory):
    made = make_certificate(tmp_path_factory.mktemp("certificate"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SSL_CERT_FILE", str(made.chain))  # For players' sockets.
        yield made


@pytest.fixture(scope="module", params=[Caddy, NginxRoot, NginxSubPath])
def site(request, certificate, tmp_path_factory):
    """A proxy in front of two apps and a Redis, with the rate limits on."""
    folder = tmp_path_factory.mktemp("site")
    proxy = request.param(folder / "proxy", certificate)
    with contextlib.ExitStack() as stack:
        redis = proxy.redis = stack.enter_context(Redis(folder / "redis"))
        for name in ("app1", "app2"):
            app = Server(folder / name, redis=redis.url, env=proxy.app_settings())
            proxy.apps.append(stack.enter_context(app))
        yield stack.enter_context(proxy)
    for app in proxy.apps:
        assert "Traceback" not in app.log, app.log
