"""A JupyterHub for one class on one Linux machine. jupyterhub.md says how to set it up."""

import os
import sys
from pathlib import Path

from jupyterhub.auth import PAMAuthenticator

c = get_config()  # noqa: F821

PROGRAMS = Path(sys.executable).parent
IDLE_SECONDS = 3600
GIGABYTES_A_PROCESS = 2

# Whatever the hub or a student's server creates, only its owner can read.
os.umask(0o077)

# Only this machine can connect. Your web server adds HTTPS, and passes requests on to here.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"
# Without this option the proxy would report its own plain HTTP, and no cookie would be Secure.
c.ConfigurableHTTPProxy.command = [str(PROGRAMS / "configurable-http-proxy"), "--no-x-forward"]


class WhileInTheGroup(PAMAuthenticator):
    async def refresh_user(self, user, handler=None):
        try:
            return self.check_allowed(user.name)
        except KeyError:  # The account was deleted.
            return False


# Members of one Unix group log in with their own passwords, and work as their own accounts.
c.JupyterHub.authenticator_class = WhileInTheGroup
c.PAMAuthenticator.allowed_groups = {"students"}
# Leaving the group ends the right to log in, and the logins that were made.
c.Authenticator.allow_existing_users = False
c.Authenticator.auth_refresh_age = 60
c.Authenticator.auth_refresh_strict = True
c.JupyterHub.spawner_class = "localprocess"
c.Spawner.disable_user_config = True

# This runs as the student, and so root never writes into a folder that a student controls.
START = f"""
chmod 700 "$HOME" || exit
ulimit -d {GIGABYTES_A_PROCESS * 2**20}
export JUPYTER_RUNTIME_DIR="$HOME/.run"  # short, since a socket's path has 107 bytes at most
margins copy "$HOME/my-lessons"  # Even if this fails, the student can reach their work.
exec jupyterhub-singleuser "$@"
"""
c.Spawner.cmd = ["/bin/sh", "-c", START, "start"]
c.Spawner.notebook_dir = "~/my-lessons"
c.Spawner.default_url = "/lab/tree/00_start_here.ipynb"
c.Spawner.http_timeout = 300  # A whole class logs in at once.
c.Spawner.environment = {
    "PATH": f"{PROGRAMS}:/usr/local/bin:/usr/bin:/bin",
    # Otherwise each kernel starts a thread for every core.
    **dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
}
c.Spawner.args = [
    # Over TCP, any account on the machine could listen to a kernel's outputs.
    "--KernelManager.transport=ipc",
    # A login shell would take `margins` off the PATH.
    "--ServerApp.terminado_settings=shell_command=/bin/bash",
    # Each lesson that was ever opened holds a kernel, until this ends it.
    f"--MappingKernelManager.cull_idle_timeout={IDLE_SECONDS}",
    "--MappingKernelManager.cull_connected=True",
]

# Stop the servers of students who have left.
c.JupyterHub.services = [
    {
        "name": "idle-culler",
        "command": [sys.executable, "-m", "jupyterhub_idle_culler", f"--timeout={IDLE_SECONDS}"],
    }
]
c.JupyterHub.load_roles = [
    {
        "name": "idle-culler",
        "services": ["idle-culler"],
        "scopes": ["list:users", "read:users:activity", "read:servers", "delete:servers"],
    }
]
