import pytest
from django.db import connection


@pytest.mark.django_db
def test_the_search_index_exists_after_all_migrations():
    """Migration 0004 makes it in raw SQL, so a later one that rebuilds the table drops it and must make it again."""
    if connection.vendor != "sqlite":
        pytest.skip("only SQLite has this index")
    with connection.cursor() as cursor:
        indexes = connection.introspection.get_constraints(cursor, "memory_factrow")
    assert "live_words" in indexes
    assert indexes["live_words"]["columns"] == ["client_id", "status", "field", "heard", "words", "until"]
