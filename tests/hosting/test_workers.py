import asyncio
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.hosting.workers import ABREAST, Workers


def run_all(workers, jobs):
    async def together():
        return await asyncio.gather(*map(workers.run, jobs))

    with ThreadPoolExecutor(1) as elsewhere:  # Playwright may have a loop running on this thread
        return elsewhere.submit(asyncio.run, together()).result()


def test_beyond_a_few_requests_the_rest_go_one_at_a_time_in_order():
    crowd_is_served, happened = threading.Event(), []

    def one_of_the_crowd(number):
        happened.append(number)
        time.sleep(0.005)
        happened.append(number)
        return number == 9 and crowd_is_served.set()

    first = [lambda: crowd_is_served.wait(15)] * ABREAST
    crowd = [lambda number=number: one_of_the_crowd(number) for number in range(10)]
    assert all(run_all(Workers(32, patience_seconds=60), first + crowd)[:ABREAST])
    assert happened == sorted([*range(10)] * 2)


def test_a_slow_request_in_the_file_holds_up_none_behind_it():
    all_have_begun = threading.Barrier(ABREAST + 5, timeout=15)
    places = run_all(Workers(32), [all_have_begun.wait] * all_have_begun.parties)
    assert sorted(places) == list(range(all_have_begun.parties))


def test_requests_that_failed_leave_no_crowd_behind():
    workers, abreast = Workers(32, patience_seconds=60), threading.Barrier(ABREAST, timeout=15)
    for _ in range(ABREAST):
        with pytest.raises(ZeroDivisionError):
            run_all(workers, [lambda: 1 / 0])
    assert sorted(run_all(workers, [abreast.wait] * ABREAST)) == list(range(ABREAST))
