"""Provides the application that a WSGI server loads."""

import os

from django.core.wsgi import get_wsgi_application

from remy.ops.data_folder import keep_private

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "remy.settings")
keep_private()
application = get_wsgi_application()
