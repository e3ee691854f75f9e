"""`remy createsuperuser` is Django's own command, which makes an admin, with a record of the change."""

from typing import Any

from django.contrib.auth.management.commands import createsuperuser
from django.contrib.auth.models import User

from remy.configuration.versions import COMMAND_LINE, record_difference


class Command(createsuperuser.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        earlier_ids = list(User.objects.values_list("pk", flat=True))
        super().handle(*args, **options)
        for user in User.objects.filter(is_superuser=True).exclude(pk__in=earlier_ids):
            record_difference(None, user, by=COMMAND_LINE)
