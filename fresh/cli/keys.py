"""`fresh keys`."""

import argparse


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("keys", help="make, list and revoke the keys of devices")
    parser.set_defaults(run=run_list)
    actions = parser.add_subparsers(metavar="ACTION")
    add = actions.add_parser("add", help="make a key, and print it this once")
    add.add_argument("name", metavar="NAME", help="says which device has it, such as scale-1")
    add.add_argument("--staff", action="store_true", help="it may also change products and read past rounds")
    add.set_defaults(run=run_add)
    actions.add_parser("list", help="the keys' names (the default)")
    revoke = actions.add_parser("revoke", help="end a key at once")
    revoke.add_argument("name", metavar="NAME")
    revoke.set_defaults(run=run_revoke)


def run_add(arguments: argparse.Namespace) -> int:
    from fresh.access import Role, make_key

    secret = make_key(arguments.name, Role.STAFF if arguments.staff else Role.DEVICE)
    print(f"Copy the key now. It cannot be shown again: {secret}")
    return 0


def run_list(arguments: argparse.Namespace) -> int:
    from fresh.store.keys import lasting_keys

    rows = [f"{key.made[:10]}  {key.role:<8}{key.name}" for key in lasting_keys()]
    print("\n".join(rows) or "There are no keys. `fresh keys add NAME` makes one.")
    return 0


def run_revoke(arguments: argparse.Namespace) -> int:
    from fresh.access import revoke_key

    revoke_key(arguments.name)
    print(f"The key {arguments.name!r} no longer works.")
    return 0
