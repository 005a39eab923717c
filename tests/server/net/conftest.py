import pytest
import trustme


@pytest.fixture
def pair(tmp_path):
    """A server's certificate and key. Their authority is in authority.pem."""
    authority = trustme.CA()
    issued = authority.issue_cert("127.0.0.1", "localhost")
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    issued.cert_chain_pems[0].write_to_path(tmp_path / "certificate.pem")
    issued.private_key_pem.write_to_path(tmp_path / "key.pem")
    return {"certificate": tmp_path / "certificate.pem", "key": tmp_path / "key.pem"}
