"""The manual's page of settings. `make schema` writes it to docs/settings.md."""

from numerica_protocol.inputs import setting_inputs, shown, spelled, takes
from numerica_protocol.presets import PRESETS
from numerica_protocol.wire.settings import ABOUT, Settings

_PAGE = """\
# Settings

The host chooses a room's settings in the lobby, under **Settings** in the menu, or with flags of `numerica host`.
This page is written by `make schema`, from the settings' declarations.

## Ways to play

Each of these sets several settings at once. It is offered in the lobby, as `preset NAME` in line mode, and as
`numerica host --preset NAME`.

| Way to play | Name | What it is | What it sets |
|---|---|---|---|
{presets}

## Every setting

A setting's name is used in its flag (`--clock 20`, `--keep-host`, `--no-chat`), in line mode (`set clock 20`) and
[on the wire](protocol.md#settings).

| Setting | Name | What it does | Values | Default | Changes |
|---|---|---|---|---|---|
{settings}

The numbers come from one place only: a shuffle, a [numbered or daily deal](rules.md#deals), a
[deal file](records.md#deal-files) or a real box. Choosing a deal or the box replaces the deal that was chosen before.
"""


def settings_page() -> str:
    inputs = {asked.name: asked for asked in setting_inputs()}
    presets = [
        _row(
            preset.label,
            f"`{name}`",
            preset.help,
            "; ".join(f"{inputs[key].label}: {shown(inputs[key], value)}" for key, value in preset.changes.items()),
        )
        for name, preset in PRESETS.items()
    ]
    defaults = Settings().model_dump()
    settings = [
        _row(asked.label, f"`{name}`", asked.help, takes(asked), spelled(defaults[name]), ABOUT[name].changes)
        for name, asked in inputs.items()
    ]
    return _PAGE.format(presets="\n".join(presets), settings="\n".join(settings))


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    print(settings_page(), end="")
