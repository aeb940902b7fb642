"""Real Caddy and nginx on the shipped files, moved to loopback and a throwaway certificate."""

import http.client
import ssl

from tests.deploy.shipped import program, shipped
from tests.support.processes import Process, Server, free_port


class Proxy(Server):
    """It answers as a `Server` does, so that players and phones can use either."""

    prefix = ""
    addresses = ("127.0.0.1",)

    def __init__(self, folder, certificate):
        Process.__init__(self, [], folder)
        self.certificate = certificate
        self.port = free_port()
        self.url = f"https://127.0.0.1:{self.port}{self.prefix}"
        self.ports = {self.port}
        self.apps = []

    def app_settings(self):
        return {"ROSHAMBO_RATE_LIMITS": "on"}

    def get_verbatim(self, target):
        """The status and body for a request target that an HTTP library would have tidied."""
        trust = ssl.create_default_context(cafile=self.certificate.chain)
        connection = http.client.HTTPSConnection("127.0.0.1", self.port, timeout=30, context=trust)
        try:
            connection.request("GET", target)
            response = connection.getresponse()
            return response.status, response.read()
        finally:
            connection.close()


class Caddy(Proxy):
    # It must ask no authority for a certificate, trust no new root, and listen on loopback alone.
    _OFFLINE = "auto_https off\nocsp_stapling off\nskip_install_trust\ndefault_bind 127.0.0.1"

    def start(self):
        chain, key = self.certificate
        changes = {
            "admin off": f"admin off\n{self._OFFLINE}",
            "{$DOMAIN} {": f"{self.url} {{\ntls {chain} {key}",
            "app1:8000": f"127.0.0.1:{self.apps[0].port}",
            "app2:8000": f"127.0.0.1:{self.apps[1].port}",
        }
        (self.folder / "Caddyfile").write_text(shipped("Caddyfile", changes))
        self.command = [program("caddy"), "run", "--config", "Caddyfile"]
        self.env = dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(self.folder))
        return super().start()


class _Nginx(Proxy):
    addresses = "127.0.0.1", "::1"
    _MAIN = """
        daemon off;
        pid nginx.pid;
        events {}
        http {
            access_log access.log;
            client_body_temp_path temp;
            fastcgi_temp_path temp;
            proxy_temp_path temp;
            scgi_temp_path temp;
            uwsgi_temp_path temp;
            include upstream.conf;
            include site.conf;
        }
    """

    def site_changes(self):
        return {
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "listen [::]:443": f"listen [::1]:{self.port}",
            "/etc/ssl/roshambo/fullchain.pem": self.certificate.chain,
            "/etc/ssl/roshambo/privkey.pem": self.certificate.key,
        }

    def start(self):
        apps = {":8001 ": f":{self.apps[0].port} ", ":8002 ": f":{self.apps[1].port} "}
        files = {
            "nginx.conf": self._MAIN,
            "upstream.conf": shipped("nginx/upstream.conf", apps),
            "site.conf": shipped(f"nginx/{self.site}", self.site_changes()),
            "snippets/roshambo-proxy.conf": shipped("nginx/proxy.conf", {}),
        }
        (self.folder / "snippets").mkdir(exist_ok=True)
        for name, text in files.items():
            (self.folder / name).write_text(text)
        self.command = [program("nginx"), "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]
        return super().start()


class NginxRoot(_Nginx):
    site = "root.conf"

    def site_changes(self):
        self.ports.add(plain := free_port())
        listens = {"listen 80": f"listen 127.0.0.1:{plain}", "[::]:80": f"[::1]:{plain}"}
        return super().site_changes() | listens


class NginxSubPath(_Nginx):
    site = "sub-path.conf"
    prefix = "/play"

    def app_settings(self):
        return super().app_settings() | {"ROSHAMBO_PUBLIC_URL": self.url}
