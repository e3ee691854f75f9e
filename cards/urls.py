"""Gives the addresses of the dashboard, the cards, the tasks and the chat."""

from django.urls import path

from cards.chat.page import chat
from cards.today.page import today
from cards.views import answered, answering, card_lists, saved_without_asking, tasks

urlpatterns = [
    path("today/", today, name="today"),
    path("waiting/", card_lists.cards, {"list_name": "waiting"}, name="waiting"),
    path("backlog/", card_lists.cards, {"list_name": "backlog"}, name="backlog"),
    path("questions/", card_lists.cards, {"list_name": "questions"}, name="questions"),
    path("questions/tasks/", card_lists.cards, {"list_name": "tasks-to-confirm"}, name="tasks-to-confirm"),
    path("saved/", saved_without_asking.saved, name="saved"),
    path("answered/", answered.answered, name="answered"),
    path("cards/<str:card_id>/undo-button/", answered.undo_button, name="undo-button"),
    path("chat/", chat, name="chat"),
    path("cards/together/", answering.answer_together, name="answer-together"),
    path("cards/<slug:card_id>/", answering.card, name="card"),
    path("cards/<slug:card_id>/answer/", answering.answer, name="answer"),
    path("cards/<slug:card_id>/edit/", answering.edit, name="edit"),
    path("cards/<slug:card_id>/exclude/", answering.ask_to_exclude, name="exclude"),
    path("cards/<slug:card_id>/reopen/", answering.reopen, name="reopen"),
    path("cards/<slug:card_id>/later/", answering.later, name="later"),
    path("undo/<str:client_id>/<int:revision>/", answering.undo, name="undo"),
    path("due/<str:client_id>/<slug:fact_id>/close/", answering.close, name="close"),
    path("tasks/", tasks.show, name="tasks"),
    path("tasks/add/", tasks.add, name="add-task"),
    path("tasks/<str:client_id>/close/", tasks.close, name="close-tasks"),
    path("tasks/<str:client_id>/undo/<int:revision>/", tasks.undo, name="undo-task"),
    path("tasks/<str:client_id>/<slug:fact_id>/change/", tasks.change, name="change-task"),
    path("tasks/<str:client_id>/<slug:fact_id>/still-open/", tasks.confirm_open, name="confirm-open"),
]
