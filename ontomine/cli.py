"""The command line: each operation's signature becomes its flags, and its report is printed."""

import inspect
import os
import re
import signal
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any, Literal

from cyclopts import App, CycloptsError, Group, Parameter

from kg.errors import OntomineError
from ontomine import operations, terminal

BAD_CALL = 2

_WRAPPED_LINE = re.compile(r"(?<=\S)\n(?: {8})?(?=\S)")

_STORE = Annotated[
    Path | None,
    Parameter(metavar="DIR", help="The store. Default: $ONTOMINE_STORE, else ./.ontomine."),
]
_FORMAT = inspect.Parameter(
    "format",
    inspect.Parameter.KEYWORD_ONLY,
    default="text",
    annotation=Annotated[Literal["text", "json"], Parameter(help="How to print the summary.")],
)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and give its exit status."""
    tokens = _command_first(list(sys.argv[1:] if arguments is None else arguments))
    try:
        with terminal.showing_progress():
            status = _app(tokens[0] if tokens else None)(tokens)
            sys.stdout.flush()
    except BrokenPipeError:  # `ontomine query … | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    except (OntomineError, OSError) as error:
        terminal.print_error(str(error))
        return BAD_CALL
    except CycloptsError as error:
        command = " ".join(["ontomine", *(error.command_chain or ())])
        terminal.print_error(f"{error}\n`{command} --help` shows how to call it.")
        return BAD_CALL
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    return status or 0


def _command_first(tokens: list[str]) -> list[str]:
    """`--store DIR list` means `list --store DIR`."""
    start = 0
    while start < len(tokens) and tokens[start].partition("=")[0] in ("--store", "--format"):
        start += 1 if "=" in tokens[start] else 2
    return tokens[start : start + 1] + tokens[:start] + tokens[start + 1 :]


def _app(called: str | None) -> App:
    app = App(
        name="ontomine",
        help="Load ontologies and their data into one graph, analyse it, and query the results.",
        help_format="plaintext",
        version=_version,
        default_parameter=Parameter(negative=(), json_list=False, json_dict=False),
        result_action="return_value",
        exit_on_error=False,
        print_error=False,
        suppress_keyboard_interrupt=False,
    )
    groups = {folder: Group.create_ordered(title) for folder, title in operations.HEADINGS.items()}
    app["--help"].group = app["--version"].group = Group.create_ordered("About")
    for operation, (module, folder, file) in operations.find().items():
        name, group = operation.replace("_", "-"), groups[folder]
        if name == called:
            app.command(_command(operation), name=name, group=group, version_flags=())
        else:
            purpose = file.read_text(encoding="utf-8").partition("\n")[0].strip('"')
            target = f"{module}:{operation}"
            app.command(target, name=name, group=group, help=purpose)
    return app


def _command(operation: str) -> Callable[..., int]:
    module = import_module(operations.find()[operation].module)
    function = getattr(module, "command", None) or getattr(module, operation)
    parameters = dict(inspect.signature(function, eval_str=True).parameters)
    chooses_format = "format" in parameters
    if "store" in parameters:
        parameters["store"] = parameters["store"].replace(annotation=_STORE)
    parameters.setdefault("format", _FORMAT)
    for name, switch in parameters.items():
        if switch.default is True:
            negative = Parameter(negative="--no-" + name.replace("_", "-"))
            parameters[name] = switch.replace(annotation=Annotated[bool, negative])
        elif switch.default is False or switch.default == ():
            quiet = Annotated[switch.annotation, Parameter(show_default=False)]  # type: ignore[name-defined]
            parameters[name] = switch.replace(annotation=quiet)

    def command(*args: Any, **kwargs: Any) -> int:
        style = kwargs.get("format") if chooses_format else kwargs.pop("format", None)
        report = function(*args, **kwargs)
        if report is None:
            return 0
        terminal.print_report(report, as_json=style == "json")
        return int(report.exit_status)

    command.__dict__["__signature__"] = inspect.Signature(list(parameters.values()))
    command.__annotations__ = {name: each.annotation for name, each in parameters.items()}
    # Help is wrapped to the terminal, so the source's own line breaks must go.
    command.__doc__ = _WRAPPED_LINE.sub(" ", inspect.getdoc(function) or "")
    return command


def _version() -> str:
    from importlib.metadata import version

    return version("ontomine")
