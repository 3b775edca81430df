//! Reading, generating and checking opening books for kingrace.
