"""What the app serves for devices, beside its pages."""

from starlette.routing import BaseRoute

DEVICE_ROUTES: list[BaseRoute] = []
