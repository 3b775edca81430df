//! Racing Kings and Drawless in a browser.
