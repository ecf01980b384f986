"""Play the browser's part towards a kernel: run cells, and move labs over their comms."""

import json
import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Protocol

from jupyter_client.session import Session
from nbformat import NotebookNode
from nbformat.v4 import output_from_msg

from helpers.server.save_hook import WIDGET_VIEW

PATIENCE = 400  # seconds
OUTPUTS = {"stream", "display_data", "execute_result", "error"}
Message = dict[str, Any]


class Line(Protocol):
    def send(self, message: Message) -> None: ...
    def receive(self) -> Message: ...


@dataclass
class OverWebsocket:
    """Through a Jupyter server."""

    socket: Any

    def send(self, message: Message) -> None:
        self.socket.send(json.dumps(message | {"channel": "shell"}, default=str))

    def receive(self) -> Message:
        return json.loads(self.socket.recv())


@dataclass
class Direct:
    """Through a client from jupyter_client."""

    client: Any

    def send(self, message: Message) -> None:
        self.client.shell_channel.send(message)

    def receive(self) -> Message:
        return self.client.get_iopub_msg(timeout=PATIENCE)


class Kernel:
    def __init__(self, line: Line) -> None:
        self._line, self._session = line, Session(username="reader")
        self.models: dict[str, dict[str, Any]] = {}  # every open widget's state, by its comm

    def run(self, code: str, **metadata: Any) -> list[NotebookNode]:
        """Run a cell, and return its outputs."""
        self._session.metadata = metadata
        messages = self._ask("execute_request", code=code, silent=False, stop_on_error=False)
        return [output_from_msg(each) for each in messages if each["msg_type"] in OUTPUTS]

    def run_all(self, notebook: NotebookNode) -> list[str]:
        """Fill in a notebook's outputs, and return its labs. A cell that fails is an error."""
        labs = []
        for cell in notebook.cells:
            if cell.cell_type == "code":
                cell.outputs = self.run(cell.source)
                for error in (each for each in cell.outputs if each.output_type == "error"):
                    raise RuntimeError(f"{error.ename}: {error.evalue}, in\n{cell.source}")
                labs += self.labs_in(cell.outputs)
        return labs

    def labs_in(self, outputs: list[NotebookNode]) -> list[str]:
        views = (output.get("data", {}).get(WIDGET_VIEW) for output in outputs)
        return [v["model_id"] for v in views if v and "outline" in self.models[v["model_id"]]]

    def state(self, lab: str) -> dict[str, Any]:
        """What the lab's view would show now."""
        mailbox = self.models[lab]["style"].removeprefix("IPY_MODEL_")
        return json.loads(self.models[mailbox]["state"])

    def move(self, lab: str, **step: Any) -> dict[str, Any]:
        """Send one step, such as `preset=name` or `set={...}`, and return the lab's answer."""
        request = {"id": secrets.token_hex(4), "steps": [step]}
        list(self._ask("comm_msg", comm_id=lab, data={"method": "custom", "content": request}))
        if (state := self.state(lab))["answers"] != request["id"]:
            raise RuntimeError(f"The lab did not answer {step}.")
        return state

    def _ask(self, kind: str, **content: Any) -> Iterator[Message]:
        """Whatever the kernel says about this request, until it is idle again."""
        request = self._session.msg(kind, content)
        self._line.send(request)
        while True:
            message = self._line.receive()
            if message["parent_header"].get("msg_id") != request["msg_id"]:
                continue
            said = message["content"]
            if said.get("execution_state") == "idle":
                return
            if message["msg_type"] == "comm_close":
                self.models.pop(said["comm_id"], None)
            elif "comm_id" in said:
                self.models.setdefault(said["comm_id"], {}).update(said["data"].get("state", {}))
            yield message
