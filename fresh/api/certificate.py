"""A certificate for this machine's own addresses, since browsers lend their camera only over HTTPS."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path

import trustme
from cryptography import x509

from fresh.files import replacing
from fresh.paths import home_dir

LASTS = timedelta(days=800)  # Apple's devices take 825 at most.
RENEWED_WITHIN = timedelta(days=30)


def certificate_for(addresses: Sequence[str]) -> tuple[Path, Path]:
    """The server's key and certificate in one file, and the authority that a device can be told to trust.

    The authority's own key is never saved, so trusting it lets nobody pass for another site.
    """
    folder = home_dir() / ".https"
    server, authority = folder / "server.pem", folder / "fresh.crt"
    names = {"localhost", "127.0.0.1", *addresses}
    if not (authority.exists() and _covers(server, names)):
        now, issuer = datetime.now(UTC), trustme.CA(path_length=0, organization_name="Fresh")
        issued = issuer.issue_cert(
            *sorted(names),
            organization_name="Fresh",
            not_before=now - timedelta(days=1),
            not_after=now + LASTS,
        )
        for path, blob in ((authority, issuer.cert_pem), (server, issued.private_key_and_cert_chain_pem)):
            with replacing(path) as draft:
                draft.touch(mode=0o600)
                draft.write_bytes(blob.bytes())
    return server, authority


def _covers(server: Path, names: set[str]) -> bool:
    try:
        certificate = x509.load_pem_x509_certificate(server.read_bytes())
    except OSError, ValueError:
        return False
    listed = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    lasts = certificate.not_valid_after_utc - datetime.now(UTC) > RENEWED_WITHIN
    return lasts and names <= {str(each.value) for each in listed}
