"""The server. A request goes from `routes` to `rooms` to `stores`, and `runtime` runs it all."""
