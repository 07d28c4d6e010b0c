"""Pages. A view authorises, reads a form, calls one service and renders."""
