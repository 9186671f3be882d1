import { goOffline } from '../../shared/store/offline.ts';

goOffline();
