"""The ways in: HTTP, WebSockets and polling, and the pages."""
