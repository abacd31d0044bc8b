import os

from django.core.wsgi import get_wsgi_application

from fatigue_site.data_folder import make_data_folder

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fatigue_site.settings")

make_data_folder()  # another server program starts here, and its workers must share one key
application = get_wsgi_application()
