"""Serving the app from this machine: uvicorn, the gateway, ports and addresses."""
