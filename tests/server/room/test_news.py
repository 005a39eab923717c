from tests.support.room_driver import table_of


def test_a_hall_whose_hosts_leave_one_after_another_is_not_told_of_each():
    driver, *people = table_of(*(f"Bo {number}" for number in range(60)))
    heir, bystander = people[40], people[-1]
    driver.wait(1)
    bystander.heard.clear()
    for person in people[:40]:
        person.send("leave")
    assert (heir.table.room.host.seat, heir.table.room.leader.seat) == (heir.seat, heir.seat)
    assert [notice.text for notice in heir.told("notice")[-2:]] == ["Bo 39 is the host now.", "Bo 39 leads now."]
    driver.wait(1)
    assert bystander.table.room == heir.table.room
    assert len(bystander.heard) < 10
