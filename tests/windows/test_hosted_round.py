from tests.support.commands import PERFECT_ORDER, Command, deal_file


def test_a_hosted_round_with_a_guest_a_bot_and_a_hint(tmp_path):
    flags = ["--port", 0, "--beat", 0, "--hints", "--bots", 1, "--level", "expert", "--deal-file", deal_file(tmp_path)]
    with (
        Command(tmp_path / "attic", "host", "--name", "Ada", *flags) as host,
        Command(tmp_path / "garden", "join", host.invite(), "--name", "Zoë") as guest,
    ):
        guest.expect("You are")
        host.type("start")
        guest.expect("Call 1 of 52")
        guest.type("hint")
        guest.expect("Hint: .*of 52")
        host.type(*"s" * 52)
        guest.type(*("s" if number == 1 else "1" for number in PERFECT_ORDER), "done")
        for command in host, guest:
            command.end_input()
        for command in host, guest:
            command.expect("Checked: ")
            assert "Ada: 13 + 13 + 13 + 13 = 52" in command.output
            assert "Expert bot: 13 + 13 + 13 + 13 = 52" in command.output
            assert "Zoë: 1 + 1 + 1 + 1 = 4" in command.output
        assert guest.wait() == 0
    assert [log.read_text() for log in tmp_path.glob("*/play.log")] == []
