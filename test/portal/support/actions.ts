/** What people do in the portal, in any browser that has a Visitor's methods. */

export async function signIn(user, email) {
  await user.open('/');
  await user.follow('Sign in');
  await user.fill('Email', email);
  await user.press('Continue');
  return user;
}

/** Adds files, and goes on to see how they read. */
export async function check(user, files, term = '') {
  await user.open('/p/default/upload');
  for (const [name, content] of Object.entries(files)) {
    await user.unfold();
    await user.attach(name, content);
    await user.press('Add the file');
  }
  await user.fill('Which term', term);
  await user.press('See how they read');
}

export async function upload(user, files, term = '') {
  await check(user, files, term);
  await user.press('Send');
}

/** Goes from a term's page through one of its decisions. */
export async function decide(user, term, link, reason, button = link) {
  await user.open(`/p/default/term?${new URLSearchParams({ term })}`);
  await user.follow(link);
  await user.fill('Reason', reason);
  await user.press(button);
}

export async function closeAndRelease(office, term) {
  await decide(office, term, 'Close the term', 'All files are in');
  await decide(office, term, 'Release the term', 'As planned');
}
