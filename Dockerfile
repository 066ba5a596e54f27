# One image for the web app and the workers. Build with --build-arg GPU=1 for CUDA workers.
FROM python:3.12-slim

ARG GPU=""
COPY . /tmp/quizgen
# torch only converts models, so its CPU build is enough. CTranslate2 and ONNX Runtime run them.
# On a GPU the first needs CUDA 12's cuBLAS, and the second its own GPU build.
RUN pip install --no-cache-dir uv \
    && uv pip install --system --no-cache --torch-backend cpu /tmp/quizgen ${GPU:+nvidia-cublas-cu12} \
    && if [ -n "$GPU" ]; then uv pip uninstall --system onnxruntime \
        && uv pip install --system --no-cache 'onnxruntime-gpu[cuda,cudnn]'; fi \
    && rm -r /tmp/quizgen \
    && useradd --create-home quizgen \
    && install -d -o quizgen /data /models

ENV QUIZGEN_HOME=/data \
    QUIZGEN_CACHE=/models \
    HF_HOME=/models/downloads \
    LD_LIBRARY_PATH=/usr/local/lib/python3.12/site-packages/nvidia/cublas/lib \
    PYTHONUNBUFFERED=1
USER quizgen
WORKDIR /data
VOLUME ["/data", "/models"]
EXPOSE 8000
ENTRYPOINT ["quizgen"]
CMD ["serve", "--host", "0.0.0.0"]
