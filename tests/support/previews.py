"""Reads a link as a messenger does."""

import html
import re


def preview(server, path, part="title"):
    page = server.get(path).text
    return html.unescape(re.search(f'property="og:{part}" content="([^"]*)"', page)[1])


def picture_address(server, path):
    return re.sub("^http://[^/]+", "", preview(server, path, "image"))


def picture(server, path):
    return server.get(picture_address(server, path)).raise_for_status().content
