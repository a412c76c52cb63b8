"""The pocket edition: the same app inside one phone's browser. Only the command imports this."""
