from typing import Any

from django.forms.renderers import Jinja2, TemplatesSetting


class Renderer(TemplatesSetting):
    form_template_name = "forms/fields.html"
    field_template_name = "forms/field.html"

    # Django's own widget templates read undefined names, which the site's environment refuses.
    _for_django = Jinja2()

    def get_template(self, template_name: str) -> Any:
        if template_name.startswith("django/forms/"):
            return self._for_django.get_template(template_name)
        return super().get_template(template_name)
