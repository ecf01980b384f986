"""The documented JupyterHub, with real accounts and passwords, from first login to saved work."""

import json
import os
import re
import stat
import time
from concurrent.futures import ThreadPoolExecutor

import nbformat
import pytest
import requests

from helpers import course
from helpers.server.save_hook import WIDGET_VIEW
from tests.support import hub

LESSON = "00_start_here.ipynb"
NAMES = ["ada", "a-name-as-long-as-linux-allows"]
# Both cullers look every second, but the hub's not before a file tells it to.
IMPATIENT = """
c.Spawner.args += ["--MappingKernelManager.cull_interval=1"]
later = 'until [ -e cull ]; do sleep 0.2; done; exec "$@" --cull-every=1'
c.JupyterHub.services[0]["command"][:0] = ["sh", "-c", later, "later"]
"""
WATCHFUL = """
c.Authenticator.auth_refresh_age = 1
c.Spawner.args += ["--HubOAuth.cache_max_age=1"]
"""


@pytest.fixture(scope="module")
def environment():
    if not hub.POSSIBLE and not os.environ.get("CI"):
        pytest.skip(f"A hub needs {hub.NEEDS}.")
    with hub.installed() as folder:
        yield folder


@pytest.fixture(scope="module")
def running(environment):
    with hub.serve(environment, NAMES) as running, ThreadPoolExecutor() as pool:
        assert not any(student.folder.exists() for student in running.students)
        list(pool.map(hub.Student.log_in, running.students))
        yield running


@pytest.fixture(scope="module")
def kernel(running):
    """Ada's."""
    with running.students[0].kernel("scratch.ipynb") as kernel:
        yield kernel


def result(kernel, code):
    output = kernel.run(code)[-1]
    return output.get("ename") or output.data["text/plain"]


def test_first_login_opens_a_copy_of_the_lessons_that_is_the_students_own(running):
    for student in running.students:
        assert student.get(f"{running.url}/hub/").url == f"{student.url}/lab/tree/{LESSON}"
        listed = {entry["name"] for entry in student.api("GET", "contents")["content"]}
        assert listed >= {lesson.name for lesson in course.lessons()}
    owners = {(student.folder / LESSON).stat().st_uid for student in running.students}
    assert len(owners - {0}) == len(NAMES)


def test_each_student_moves_a_lab_and_saves_their_own_work(running):
    def work(student, step_size):
        notebook = student.read(LESSON)
        notebook.cells.append(nbformat.v4.new_code_cell("lab = sgd_lab(); lab"))
        with student.kernel(LESSON) as kernel:
            lab = kernel.run_all(notebook)[-1]
            before = kernel.state(lab)
            assert kernel.move(lab, set={"step_size": step_size})["scene"] != before["scene"]
            notebook.cells[-1].outputs = kernel.run("lab")
        student.save(LESSON, notebook)

    with ThreadPoolExecutor() as pool:
        list(pool.map(work, running.students, [0.01, 0.02]))
    for student, step_size in zip(running.students, [0.01, 0.02], strict=True):
        [output] = nbformat.read(student.folder / LESSON, 4).cells[-1].outputs
        assert f"step_size={step_size}," in output.data["text/plain"]
        assert "image/png" in output.data and WIDGET_VIEW not in output.data


def test_only_the_class_gets_in_and_only_with_a_password(running):
    ada = running.students[0]
    forgetful = hub.Student(running.url, ada.name, "wrong", ada.home, ada.session.verify)
    for visitor in (running.outsider, forgetful):
        with pytest.raises(requests.HTTPError, match="40[13]"):
            visitor.log_in()
    assert not running.outsider.folder.exists()


def test_the_cookies_of_a_login_travel_only_over_https(running):
    ada = running.students[0]
    logins = {c.name: c.secure for c in ada.session.cookies if c.name != "_xsrf"}
    assert {"jupyterhub-hub-login", "jupyterhub-user-ada"} <= set(logins)
    assert all(logins.values()), logins


def test_a_terminal_has_the_command(running):
    ada = running.students[0]
    name = ada.api("POST", "terminals")["name"]
    line, screen = ada.connect(f"terminals/websocket/{name}"), ""
    line.send(json.dumps(["stdin", "margins update; echo status $?.\r"]))
    while not (status := re.search(r"status (\d+)\.", screen)):
        screen += str(json.loads(line.recv())[1])
    line.close()
    ada.api("DELETE", f"terminals/{name}")
    assert status[1] == "0" and "nothing to update" in screen, screen


def test_a_student_cannot_read_anothers_work(running, kernel):
    ada, other = running.students
    (other.folder / "figure.png").write_bytes(b"private")
    (other.folder / "figure.png").chmod(0o644)
    for route in ("files", "api/contents", "voila/files"):
        address = f"{other.url}/{route}/figure.png"
        assert other.get(address).status_code == 200
        assert ada.get(address).status_code in (403, 404)
    assert result(kernel, f"open({str(other.folder / 'figure.png')!r})") == "PermissionError"
    assert result(kernel, f"open({str(running.log)!r})") == "PermissionError"


def test_a_kernel_is_reached_through_private_files_and_the_hub_through_loopback(running, kernel):
    ada = running.students[0]
    assert stat.S_IMODE(ada.home.stat().st_mode) == 0o700
    assert any(path.is_socket() for path in (ada.home / ".run").iterdir())
    sockets = [s for p in running.process.children(recursive=True) for s in p.net_connections()]
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}


def test_a_kernel_has_one_thread_and_bounded_memory(kernel):
    kernel.run("import numpy, threadpoolctl")
    assert result(kernel, "{p['num_threads'] for p in threadpoolctl.threadpool_info()}") == "{1}"
    assert result(kernel, "numpy.empty(10**8).size") == str(10**8)
    assert result(kernel, "numpy.empty(4 * 10**8).size") == "MemoryError"


def test_the_next_login_finds_the_work_and_replaces_a_deleted_lesson(running):
    student, lost = running.students[1], course.lessons()[1].name
    notebook = student.read(LESSON)
    notebook.cells.append(nbformat.v4.new_markdown_cell("My own note"))
    student.save(LESSON, notebook)
    (student.folder / lost).unlink()
    student.stop_server()
    student.log_in()
    assert student.read(LESSON).cells[-1].source == "My own note"
    assert (student.folder / lost).exists()


def test_twenty_log_in_at_once_and_another_goes_on_saving(environment):
    names = [f"student{number}" for number in range(21)]
    with hub.serve(environment, names) as running, ThreadPoolExecutor(20) as pool:
        early, *twenty = running.students
        early.log_in()
        notebook = early.read(LESSON)
        logins = [pool.submit(student.log_in) for student in twenty]
        while not all(login.done() for login in logins):
            early.save(LESSON, notebook)
            time.sleep(1)
        for student, login in zip(twenty, logins, strict=True):
            assert login.result() == f"{student.url}/lab/tree/{LESSON}"
            (start, first), *_, (end, last) = student.progress
            assert last["ready"] and first["progress"] < 100
            assert end - start > 1, "the events were held back, and came together"


def test_leaving_the_group_ends_a_login(environment):
    config = hub.CONFIG.read_text(encoding="utf-8") + WATCHFUL
    with hub.serve(environment, ["ada", "bo"], config) as running:
        ada, bo = running.students
        ada.log_in(), bo.log_in()
        running.administer("gpasswd", "--delete", "ada", "students")
        time.sleep(3)
        with pytest.raises(requests.HTTPError, match="403"):
            ada.read(LESSON)
        for page in (f"{running.url}/hub/home", f"{ada.url}/lab"):
            assert ada.get(page).url.startswith(f"{running.url}/hub/login")
        with pytest.raises(requests.HTTPError, match="40[13]"):
            ada.log_in()
        assert bo.read(LESSON).cells


def test_idle_kernels_and_servers_are_ended(environment):
    config = hub.CONFIG.read_text(encoding="utf-8")
    config = config.replace("IDLE_SECONDS = 3600", "IDLE_SECONDS = 1") + IMPATIENT
    with hub.serve(environment, ["ada"], config) as running:
        [ada] = running.students
        ada.log_in()
        [server] = running.processes(ada)
        ada.api("POST", "kernels", name="python3")
        hub.wait_for(lambda: not ada.api("GET", "kernels"))
        running.log.with_name("cull").touch()
        hub.wait_for(lambda: not server.is_running())
