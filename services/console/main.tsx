import './api/without-eval';
import '@fontsource-variable/inter/wght.css';
import '@mantine/core/styles.layer.css';
import '@mantine/notifications/styles.layer.css';
import './shell/theme.css';
import { MantineProvider } from '@mantine/core';
import { Notifications } from '@mantine/notifications';
import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { queries } from './api/queries';
import { App } from './shell/app';
import { loadEarly } from './shell/pages';
import { theme } from './shell/theme';

loadEarly(location.pathname);

createRoot(document.getElementById('console')!).render(
  <StrictMode>
    {/* Mantine would add <style> elements, which the content security policy refuses. theme.css stands in. */}
    <MantineProvider theme={theme} defaultColorScheme="auto" withCssVariables={false} withGlobalClasses={false}>
      <QueryClientProvider client={queries}>
        <Notifications position="bottom-left" limit={4} containerWidth={380} />
        <App />
      </QueryClientProvider>
    </MantineProvider>
  </StrictMode>,
);
