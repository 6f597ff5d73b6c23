"""The bundled story."""
