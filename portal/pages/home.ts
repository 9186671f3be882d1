import { link } from '../core/links.ts';
import type { Route } from '../core/route.ts';
import { overview } from './office/overview.ts';

/** Leads each role to its own first page. */
export const homeRoute: Route = {
  path: '',
  rule: 'any role',
  async show(visit) {
    const { office, registrar, teacher, chairs } = visit.roles;
    if (office) return overview(visit);
    if (registrar) return { redirect: link(visit, '/upload') };
    if (chairs.length > 0) return { redirect: link(visit, '/department', { department: chairs[0] }) };
    return { redirect: link(visit, '/teacher', { teacher }) };
  },
};
