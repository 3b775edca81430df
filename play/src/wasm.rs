//! The handler as WebAssembly exports, which `site/js/worker.js` calls.
//!
//! Both buffers stay on this side, so no pointer from outside is ever followed.

#![allow(unsafe_code, reason = "an export needs `no_mangle`; these five names clash with nothing")]

use std::cell::RefCell;

use crate::{Handler, Offer};

thread_local! {
    static HANDLER: RefCell<Handler> = RefCell::default();
    static REQUEST: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static RESPONSE: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Makes room for a request, and returns where to write it.
#[unsafe(no_mangle)]
extern "C" fn request_buffer(length: usize) -> *mut u8 {
    REQUEST.with_borrow_mut(|request| {
        request.resize(length, 0);
        request.as_mut_ptr()
    })
}

/// Takes the site's `offer.json` from the buffer, and returns whether it is sound.
#[unsafe(no_mangle)]
extern "C" fn offer() -> bool {
    let offer = REQUEST.with_borrow(|json| serde_json::from_slice::<Offer>(json));
    offer.map(|offer| HANDLER.set(Handler::new(offer, None))).is_ok()
}

/// Answers the request in the buffer, and returns the status.
#[unsafe(no_mangle)]
extern "C" fn answer() -> u16 {
    let answer = REQUEST.with_borrow(|request| HANDLER.with_borrow(|it| it.answer(request)));
    RESPONSE.set(answer.body);
    answer.status
}

#[unsafe(no_mangle)]
extern "C" fn response_address() -> *const u8 {
    RESPONSE.with_borrow(|response| response.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn response_length() -> usize {
    RESPONSE.with_borrow(String::len)
}
