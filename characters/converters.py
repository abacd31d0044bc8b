from django.urls import register_converter
from django.urls.converters import IntConverter


class IdConverter(IntConverter):
    regex = "[1-9][0-9]{0,17}"  # what a 64-bit column can hold


register_converter(IdConverter, "id")
