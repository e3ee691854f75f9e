from django.urls import path

from memory.views import clients

urlpatterns = [
    path("clients/", clients.client_list, name="clients"),
    path("clients/<str:client_id>/", clients.client_page, name="client"),
    path("clients/<str:client_id>/<slug:page_id>/", clients.client_page, name="page"),
]
