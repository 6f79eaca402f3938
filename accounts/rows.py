"""Models read and written with plain SQL, for the few queries that every move makes.

The ORM takes ten times longer to compose such a query than the database takes to answer it.
Columns and conversions still come from the models. Everywhere else, use the ORM.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Field, Model
from django.db.models.base import ModelState

M = TypeVar("M", bound=Model)

ROWS_IN_AN_INSERT = 50  # SQLite may allow as few as 999 parameters.


def select(model: type[M], rest: str, *parameters: object, lock: bool = False) -> list[M]:
    """`rest` is the SQL after `FROM table`. `lock` is `select_for_update(no_key=True)`."""
    reader, connection = _reader(model), connections[DEFAULT_DB_ALIAS]
    if lock and connection.features.has_select_for_no_key_update:
        rest += " FOR NO KEY UPDATE"
    found = fetch(f"SELECT {reader.columns} FROM {reader.table} {rest}", *parameters)
    return [reader.read(row, connection) for row in found]


def select_with(model: type[M], related: str, rest: str, *parameters: object) -> list[M]:
    """As `select`, with `select_related(related)`."""
    key: Any = model._meta.get_field(related)
    ours, theirs = _reader(model), _reader(key.related_model)
    join = f"LEFT JOIN {theirs.table} ON {theirs.table}.id = {ours.table}.{key.column}"
    found, connection = [], connections[DEFAULT_DB_ALIAS]
    for row in fetch(f"SELECT {ours.columns}, {theirs.columns} FROM {ours.table} {join} {rest}", *parameters):
        found.append(one := ours.read(row[: ours.width], connection))
        if getattr(one, key.attname) is not None:
            key.set_cached_value(one, theirs.read(row[ours.width :], connection))
    return found


def update(row: Model, names: Iterable[str]) -> None:
    """As `row.save(update_fields=names)`, without signals."""
    fields: list[Any] = [row._meta.get_field(name) for name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    sql = f'UPDATE {row._meta.db_table} SET {changes} WHERE "{row._meta.pk.column}" = %s'
    execute(sql, *_stored([row], fields), row.pk)


def insert(rows: Sequence[Model]) -> None:
    """As `bulk_create` for rows of one model, which the database numbers. They don't learn their numbers."""
    for start in range(0, len(rows), ROWS_IN_AN_INSERT):
        batch, meta = rows[start : start + ROWS_IN_AN_INSERT], rows[0]._meta
        fields = [field for field in meta.concrete_fields if not field.primary_key]
        columns = ", ".join([f'"{field.column}"' for field in fields])
        values = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * len(batch))
        execute(f"INSERT INTO {meta.db_table} ({columns}) VALUES {values}", *_stored(batch, fields))


def fetch(sql: str, *parameters: Any) -> list[tuple[Any, ...]]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, parameters)
        return list(cursor.fetchall())


def execute(sql: str, *parameters: Any) -> None:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, parameters)


def _stored(rows: Sequence[Model], fields: Sequence["Field[Any, Any]"]) -> list[object]:
    connection = connections[DEFAULT_DB_ALIAS]
    return [
        field.get_db_prep_save(getattr(row, field.attname), connection) for row in rows for field in fields
    ]


class _Reader(Generic[M]):
    """What the ORM works out anew for each query of a model."""

    def __init__(self, model: type[M]) -> None:
        connection, fields = connections[DEFAULT_DB_ALIAS], model._meta.concrete_fields
        self.model, self.table, self.width = model, model._meta.db_table, len(fields)
        self.names = [field.attname for field in fields]
        self.columns = ", ".join(f'{self.table}."{field.column}"' for field in fields)
        self.converters: list[tuple[int, Callable[..., object], object]] = [
            (place, convert, column)
            for place, column in enumerate(field.cached_col for field in fields)
            for convert in connection.ops.get_db_converters(column) + column.get_db_converters(connection)
        ]

    def read(self, row: Sequence[object], connection: BaseDatabaseWrapper) -> M:
        values = list(row)
        for place, convert, column in self.converters:
            values[place] = convert(values[place], column, connection)
        # Built as unpickling builds it: `__init__` would set each field through its descriptor.
        one, state = object.__new__(self.model), ModelState()
        state.db, state.adding = DEFAULT_DB_ALIAS, False
        vars(one).update(zip(self.names, values, strict=True), _state=state)
        return one


_readers: dict[type[Model], _Reader[Any]] = {}


def _reader(model: type[M]) -> _Reader[M]:
    if model not in _readers:
        _readers[model] = _Reader(model)
    return _readers[model]
