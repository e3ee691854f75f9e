import pytest
from django.db import connection


@pytest.mark.django_db
def test_the_search_index_exists_after_all_migrations():
    """Migrations 0004 and 0017 make it in raw SQL, so a later one that rebuilds the table must make it again."""
    with connection.cursor() as cursor:
        indexes = connection.introspection.get_constraints(cursor, "memory_factrow")
    assert indexes["live_words"]["columns"][:5] == ["client_id", "status", "field", "heard", "words"]
