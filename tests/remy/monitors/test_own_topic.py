"""A monitor looks at new mail for its own purpose, and leaves the mining to the refresh."""

import pytest
from django.utils import timezone

from memory.models import Clue


@pytest.mark.parametrize("job", ["doc-expiry", "actions", "sow"])
def test_a_monitor_raises_no_card_on_new_mail_and_the_refresh_still_mines_it(bank, job):
    text = "We own a vineyard in Sion, worth CHF 1,300,000. I attach my new passport."
    bank.mail(text, on=str(timezone.localdate()), attach={"passport.txt": "A copy"})
    bank.monitor(job)
    assert bank.cards() == []
    assert bank.mined() == []
    assert bank.monitor(job).items_read == 0

    bank.refresh()
    assert any("vineyard" in card.new.text for card in bank.cards())
    assert Clue.objects.filter(kind=Clue.Kind.COPY).count() == 1
