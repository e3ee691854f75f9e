"""Runs the simple statements that every write and search repeats, without building a QuerySet for each.

Django takes several times longer to put such a statement together than the database takes to run it. Names still come
from the models, and values are still parameters. Everything else should use the ORM.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar, cast

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import BooleanField, CharField, Field, ForeignKey, IntegerField, Model, TextField

Row = TypeVar("Row", bound=Model)
# The database takes their values as they are. Any other value is prepared by its field.
PLAIN_FIELDS = (BooleanField, CharField, ForeignKey, IntegerField, TextField)


class Table(Generic[Row]):
    """Reads and writes the rows of one model.

    In `wanted`, each field is given the value that it must have, or a collection of the values that it may have.
    """

    def __init__(self, model: type[Row]) -> None:
        self._model = model
        self._name = f'"{model._meta.db_table}"'
        self._fields: dict[str, Field[Any, Any]] = {field.attname: field for field in model._meta.concrete_fields}
        self._column_names = {name: f'"{field.column}"' for name, field in self._fields.items()}
        self._plain = {name for name, field in self._fields.items() if isinstance(field, PLAIN_FIELDS)}
        self._converters: dict[str, list[Callable[..., Any]]] = {}

    def rows(self, *only: str, **wanted: object) -> list[Row]:
        """Return the rows that fit, in the order of their keys. If `only` names fields, the others load on use."""
        names = [name for name in self._fields if not only or name in only]
        return [self._model.from_db(DEFAULT_DB_ALIAS, names, values) for values in self.values(*names, **wanted)]

    def first(self, **wanted: object) -> Row | None:
        """Return the row that fits, if there is one."""
        return next(iter(self.rows(**wanted)), None)

    def values(self, *names: str, **wanted: object) -> list[list[Any]]:
        """Return the named values of the rows that fit, in the order of their keys."""
        database = connections[DEFAULT_DB_ALIAS]
        rows = [list(row) for row in self._select(names, wanted, database)]
        if not rows:
            return []
        for position, name in enumerate(names):
            column = self._fields[name].cached_col
            for convert in self._converters_of(name, database):
                for row in rows:
                    row[position] = convert(row[position], column, database)
        return rows

    def json_texts(self, name: str, **wanted: object) -> list[str]:
        """Return a JSON field of the rows that fit as text, which pydantic reads in half the time of a dictionary."""
        return [text for [text] in self._select([name], wanted, connections[DEFAULT_DB_ALIAS])]

    def insert(self, rows: Iterable[Row], *, unique: Sequence[str] = ()) -> None:
        """Add the rows. One that agrees with a stored row in the `unique` fields replaces it, under the stored key."""
        database = connections[DEFAULT_DB_ALIAS]
        fields = {name: field for name, field in self._fields.items() if field is not self._model._meta.auto_field}
        parameters = []
        for row in rows:
            values = {name: field.pre_save(row, True) for name, field in fields.items()}
            parameters.append(self._prepared(values, database))
        if not parameters:
            return

        statement = f"INSERT INTO {self._name} ({self._columns(fields)}) VALUES ({placeholders(fields)})"
        if unique:
            replaced = [self._column_names[name] for name in fields if name not in unique]
            assignments = ", ".join(f"{column} = EXCLUDED.{column}" for column in replaced)
            statement += f" ON CONFLICT ({self._columns(unique)}) DO UPDATE SET {assignments}"
        with database.cursor() as cursor:
            cursor.executemany(statement, parameters)

    def update(self, values: Mapping[str, object], **wanted: object) -> int:
        """Give these values to the rows that fit, and return how many there are."""
        database = connections[DEFAULT_DB_ALIAS]
        condition, parameters = self._condition(wanted, database)
        assignments = ", ".join(f"{self._column_names[name]} = %s" for name in values)
        new_values = self._prepared(values, database)
        with database.cursor() as cursor:
            cursor.execute(f"UPDATE {self._name} SET {assignments} WHERE {condition}", new_values + parameters)
            return int(cursor.rowcount)

    def delete(self, **wanted: object) -> None:
        """Delete the rows that fit. Nothing cascades, so no other table may point to them."""
        database = connections[DEFAULT_DB_ALIAS]
        condition, parameters = self._condition(wanted, database)
        with database.cursor() as cursor:
            cursor.execute(f"DELETE FROM {self._name} WHERE {condition}", parameters)

    def _select(
        self, names: Iterable[str], wanted: Mapping[str, object], database: BaseDatabaseWrapper
    ) -> list[tuple[Any, ...]]:
        """Return the named values as the database gives them."""
        condition, parameters = self._condition(wanted, database)
        key = self._column_names[self._model._meta.pk.attname]
        statement = f"SELECT {self._columns(names)} FROM {self._name} WHERE {condition} ORDER BY {key}"
        with database.cursor() as cursor:
            cursor.execute(statement, parameters)
            return list(cursor.fetchall())

    def _prepared(self, values: Mapping[str, object], database: BaseDatabaseWrapper) -> list[Any]:
        """Return the values of these fields as the database takes them."""
        prepared = []
        for name, value in values.items():
            if name not in self._plain:
                value = self._fields[name].get_db_prep_save(value, database)
            prepared.append(value)
        return prepared

    def _converters_of(self, name: str, database: BaseDatabaseWrapper) -> list[Callable[..., Any]]:
        """Return the functions that make a field's value of what the database gives. They are looked up once."""
        if name not in self._converters:
            column = self._fields[name].cached_col
            self._converters[name] = database.ops.get_db_converters(column) + column.get_db_converters(database)
        return self._converters[name]

    def _condition(self, wanted: Mapping[str, object], database: BaseDatabaseWrapper) -> tuple[str, list[Any]]:
        """Return the SQL that says which rows are wanted, and its parameters."""
        parts = []
        parameters: list[Any] = []
        for name, value in wanted.items():
            if value is None:
                parts.append(f"{self._column_names[name]} IS NULL")
                continue
            is_one_value = isinstance(value, str) or not isinstance(value, Collection)
            allowed = [value] if is_one_value else cast(Collection[object], value)
            parts.append(f"{self._column_names[name]} IN ({placeholders(allowed)})")
            if name not in self._plain:
                allowed = [self._fields[name].get_db_prep_value(one, database) for one in allowed]
            parameters += allowed
        return " AND ".join(parts), parameters

    def _columns(self, names: Iterable[str]) -> str:
        return ", ".join([self._column_names[name] for name in names])


def placeholders(values: Collection[object]) -> str:
    """Return a placeholder for each value. SQL has no empty list, and nothing equals NULL."""
    return ", ".join(["%s"] * len(values)) or "NULL"
