"""A kernel extension that says what a NameError most often means in a reopened notebook."""

from IPython.core.interactiveshell import ExecutionResult, InteractiveShell

from helpers.locale import phrase, say

ADVICE = phrase(
    "If a cell above defines or imports “{name}”, that cell has not run since Python started.\n"
    "Choose Run ▸ Run All Above Selected Cell, and then run this cell again."
)


def advise(result: ExecutionResult | None) -> None:
    error = result and result.error_in_exec
    if isinstance(error, NameError) and error.name:
        print(say(ADVICE, name=error.name))


def load_ipython_extension(shell: InteractiveShell) -> None:
    shell.events.register("post_run_cell", advise)
