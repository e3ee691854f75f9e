"""Gives the addresses of the dashboard, the cards and the chat."""

from django.urls import path

from cards.views import answering, chat, dashboard

urlpatterns = [
    path("today/", dashboard.today, name="today"),
    path("waiting/", dashboard.cards, {"list_name": "waiting"}, name="waiting"),
    path("backlog/", dashboard.cards, {"list_name": "backlog"}, name="backlog"),
    path("questions/", dashboard.cards, {"list_name": "questions"}, name="questions"),
    path("saved/", dashboard.saved, name="saved"),
    path("answered/", dashboard.answered, name="answered"),
    path("chat/", chat.chat, name="chat"),
    path("cards/together/", answering.answer_together, name="answer-together"),
    path("cards/<slug:card_id>/", answering.card, name="card"),
    path("cards/<slug:card_id>/answer/", answering.answer, name="answer"),
    path("cards/<slug:card_id>/edit/", answering.edit, name="edit"),
    path("cards/<slug:card_id>/exclude/", answering.ask_to_exclude, name="exclude"),
    path("cards/<slug:card_id>/reopen/", answering.reopen, name="reopen"),
    path("cards/<slug:card_id>/later/", answering.later, name="later"),
    path("undo/<str:client_id>/<int:revision>/", answering.undo, name="undo"),
    path("due/<str:client_id>/<slug:fact_id>/close/", answering.close, name="close"),
]
