from django.urls import path

from cards import views

urlpatterns = [
    path("today/", views.today, name="today"),
    path("waiting/", views.waiting, name="waiting"),
    path("cards/<slug:card_id>/", views.card, name="card"),
    path("cards/<slug:card_id>/answer/", views.answer, name="answer"),
    path("due/<str:client_id>/<slug:fact_id>/close/", views.close, name="close"),
]
