"""Queries that are compiled once, for what runs on every tap.

The ORM takes ten times as long to build such a query as the database takes to answer it. This
module alone uses Django's compiler, and the tests compare each prepared query with the plain one.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, ParamSpec, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import BigIntegerField, Expression, QuerySet, UUIDField
from django.db.models.base import ModelState

P = ParamSpec("P")
Row = TypeVar("Row")


class Prepared(Generic[P, Row]):
    """Turns a function that gives a queryset into one that gives its rows.

    Positional arguments are whole numbers or UUIDs to filter by. The function is handed stand-ins
    for them, so it cannot branch on them. Keyword arguments are part of the SQL, as a slice's
    length is. The rows are model instances or, after `values_list`, tuples.
    """

    def __init__(self, build: Callable[P, QuerySet[Any, Row]]) -> None:
        self.build: Callable[..., QuerySet[Any, Row]] = build
        self._statements: dict[object, _Statement] = {}

    def __call__(self, *values: P.args, **fixed: P.kwargs) -> list[Row]:
        shape = tuple(fixed.items())
        if shape not in self._statements:
            blanks = [_Blank(place, value) for place, value in enumerate(values)]
            self._statements[shape] = _Statement(self.build(*blanks, **fixed))
        return self._statements[shape].run(values)


class _Blank(Expression):
    """Marks the place of a value among the SQL's parameters."""

    def __init__(self, place: int, example: object) -> None:
        super().__init__(UUIDField() if isinstance(example, UUID) else BigIntegerField())
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]

    def filled(self, values: Sequence[object]) -> Any:
        return self.output_field.get_db_prep_value(values[self.place], connection)


class _Statement:
    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.compiler = compiler
        self.sql, self.parameters = compiler.as_sql()
        self.converters = compiler.get_converters([column for column, *_ in compiler.select])
        self.make: Callable[[Iterable[Any]], Any] = (
            _instance_maker(compiler) if queryset.query.default_cols else tuple
        )

    def run(self, values: Sequence[object]) -> list[Any]:
        filled = [p.filled(values) if isinstance(p, _Blank) else p for p in self.parameters]
        with connection.cursor() as cursor:
            cursor.execute(self.sql, filled)
            rows = cursor.fetchall()
        return [self.make(row) for row in self.compiler.apply_converters(rows, self.converters)]


def _instance_maker(compiler: Any) -> Callable[[Any], Any]:
    make_model = _model_maker(compiler.klass_info, compiler.select)

    def make(row: Any) -> Any:
        instance = make_model(row)
        for name, place in compiler.annotation_col_map.items():
            setattr(instance, name, row[place])
        return instance

    return make


def _model_maker(info: Any, select: Any) -> Callable[[Any], Any]:
    """Restores an instance as unpickling does. `__init__` would take most of the time."""
    model, places = info["model"], info["select_fields"]
    names = [select[place][0].target.attname for place in places]
    own, pk = slice(places[0], places[-1] + 1), places[names.index(model._meta.pk.attname)]
    joined = [
        (each["local_setter"], _model_maker(each, select))
        for each in info.get("related_klass_infos", ())
    ]

    def make(row: Any) -> Any:
        if row[pk] is None:  # an outer join found nothing
            return None
        instance, state = object.__new__(model), ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        vars(instance).update(zip(names, row[own], strict=True), _state=state)
        for attach, make_other in joined:
            attach(instance, make_other(row))
        return instance

    return make
